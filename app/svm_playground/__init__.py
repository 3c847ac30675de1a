"""See, teach and try a support vector machine."""
