"""The base model that the judge and the reader are trained from, and its ONNX graph."""
