"""Boyd-Graber's slides on the structured perceptron."""
