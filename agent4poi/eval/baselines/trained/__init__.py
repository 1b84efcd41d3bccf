"""The baselines that need PyTorch. They share `loop.py`."""
