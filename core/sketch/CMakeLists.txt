target_sources(rigwright_core PRIVATE
    figure.cpp
    figure_mesh.cpp
    figure_plan.cpp
    fit_to_sketch.cpp
    limb_guess.cpp
    limb_shape.cpp
    polyline.cpp
    reading.cpp
    sketch_edits.cpp
    sketch_rules.cpp
    sleeve.cpp
    trunk_shape.cpp
)
