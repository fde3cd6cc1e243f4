"""The source paper's method: pupil profiles, then two stages of tree ensembles."""
