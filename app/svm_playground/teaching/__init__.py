"""What the lecture shows beyond the fit: geometry, feature maps, worked solutions, lessons."""
