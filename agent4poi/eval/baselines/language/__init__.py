"""The baselines that ask a language model. Each reranks the shared retriever's candidates."""
