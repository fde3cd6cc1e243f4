"""The default teacher model: a baseline from earlier scores, then each teacher's contribution."""
