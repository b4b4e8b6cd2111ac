"""Made-up actions on recorded bodies. The recorded ones are few and much alike.

Lengths are in torsos, and `times` are a window's, in seconds from its middle. Places and directions
are (outwards, up, forwards), so that one limb serves for either side. An arm is (T, 3, 3): the
directions of its upper arm, forearm and hand. A leg is (T, 2, 3): those of its thigh and shin.
"""
