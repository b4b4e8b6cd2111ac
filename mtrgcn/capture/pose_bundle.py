"""MediaPipe's pose networks as a Tasks bundle, built in memory from the files in its wheel."""

import io
import zipfile
from functools import cache
from importlib.resources import files

import flatbuffers
from mediapipe.tasks.metadata import schema_py_generated as schema
from mediapipe.tasks.python.metadata.metadata_writers.metadata_writer import MetadataWriter

_OUTPUTS = ("landmarks", "presence", "mask", "heat map", "world landmarks")


@cache
def pose_bundle(*, pruned: bool = True) -> bytes:
    """The person detector and the landmark network; `pruned` halves the latter's cost."""
    modules = files("mediapipe") / "modules"
    network = (modules / "pose_landmark/pose_landmark_full.tflite").read_bytes()
    detector = (modules / "pose_detection/pose_detection.tflite").read_bytes()
    bundle = io.BytesIO()
    with zipfile.ZipFile(bundle, "w") as archive:
        archive.writestr("pose_detector.tflite", detector)
        archive.writestr(
            "pose_landmarks_detector.tflite",
            _with_metadata(_without_mask(network) if pruned else network),
        )
    return bundle.getvalue()


def _without_mask(network: bytes) -> bytes:
    """Drop the operators that only the segmentation mask needs.

    MediaPipe counts the outputs, so the mask's place stays, and repeats the presence score.
    """
    model = schema.ModelT.InitFromPackedBuf(network, 0)
    graph = model.subgraphs[0]
    graph.outputs = list(graph.outputs)
    graph.outputs[_OUTPUTS.index("mask")] = graph.outputs[_OUTPUTS.index("presence")]
    needed, kept = set(graph.outputs), []
    for operator in reversed(graph.operators):
        if needed.intersection(operator.outputs):
            needed.update(operator.inputs)
            kept.append(operator)
    graph.operators = kept[::-1]
    builder = flatbuffers.Builder(len(network))
    builder.Finish(model.Pack(builder), file_identifier=b"TFL3")
    return bytes(builder.Output())


def _with_metadata(network: bytes) -> bytes:
    writer = MetadataWriter.create(bytearray(network))
    writer.add_image_input(norm_mean=[0.0], norm_std=[255.0])
    for name in _OUTPUTS:
        writer.add_feature_output(name)
    return bytes(writer.populate()[0])
