rigwright_add_test(test_sketch
    figure_test.cpp
    fit_test.cpp
    rebuild_test.cpp
    strokes_test.cpp
    svg_test.cpp
)
