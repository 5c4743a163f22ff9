target_sources(rigwright_widgets PRIVATE
    drawing_board.cpp
    sheet_painter.cpp
    sketch_actions.cpp
    sketch_canvas.cpp
    sketch_panel.cpp
    sketch_workspace.cpp
    stroke_labels.cpp
)
