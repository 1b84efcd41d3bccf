"""Importers: each turns some files into venues, evidence and visits."""
