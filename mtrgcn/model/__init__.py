"""MTR-GCN, with the paper's names.

Inside the network, features are (C, N, T, V): channels, samples, frames, joints. With channels
outermost a 1×1 convolution is one matrix product, each channel's T×V slice is ready for its own
topology, and splitting or joining branches moves no data about.
"""
