"""Machine proofs about `edra_core`, and the commands built on them."""
