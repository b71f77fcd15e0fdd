def add_to_lesson(desk):
    pass
