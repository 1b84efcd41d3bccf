"""The default reasoner: MiniLM finds passages, flan-t5 judges them, and code does the rest."""
