"""MTR-GCN, with the paper's names.

Inside the network, features are (N, C, T, V): samples, channels, frames, joints. In memory the
channels are innermost, where convolutions and norms are fastest. Only the products with a
topology, which is a matrix for each channel, take a copy in the other order.
"""
