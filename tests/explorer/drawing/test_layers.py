from explorer.drawing import Canvas
from explorer.drawing.layers import remembered


def test_a_remembered_layer_is_drawn_once_for_each_canvas_that_would_differ():
    calls = []

    def name(canvas, words):
        calls.append(words)
        canvas.label((100, 100), words, "ink")

    def picture(draw, words="a", text=16, crowded=False):
        canvas = Canvas(300, 200, text)
        if crowded:
            canvas.reserve((115, 85), 10)
        draw(canvas, words)
        return canvas.svg(""), canvas.taken

    cases = [{}, {"words": "b"}, {"text": 24}, {"crowded": True}]
    expected = [picture(name, **case) for case in cases]
    assert len({markup for markup, _ in expected}) == len(cases)
    calls.clear()
    layer = remembered(name)
    assert [picture(layer, **case) for case in cases * 2] == expected * 2
    assert len(calls) == len(cases)
