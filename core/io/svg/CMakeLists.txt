target_sources(rigwright_core PRIVATE
    read_svg.cpp
    svg_drawing.cpp
    svg_syntax.cpp
)
