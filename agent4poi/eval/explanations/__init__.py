"""Are the explanations faithful, coherent and useful?"""
