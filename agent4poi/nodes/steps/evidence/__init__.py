"""Steps 1 and 2, which share their code: what photos show and what reviews say."""
