"""From stored or live clips to the network's input.

A batch of poses is (N, T, M, V, 4): samples, frames, bodies, joints, and the four values of `Clip`.
"""
