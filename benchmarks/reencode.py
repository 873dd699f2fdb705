"""The yardstick: decodes a video and encodes it again with x264 veryfast, on all cores."""

import sys

import av

with av.open(sys.argv[1]) as source, av.open(sys.argv[2], "w") as target:
    old = source.streams.video[0]
    new = target.add_stream("libx264", old.average_rate, {"preset": "veryfast"})
    new.width, new.height = old.width, old.height
    old.thread_type = new.thread_type = "FRAME"
    for frame in source.decode(old):
        frame.pict_type = av.video.frame.PictureType.NONE
        target.mux(new.encode(frame))
    target.mux(new.encode(None))
