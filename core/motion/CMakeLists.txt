target_sources(rigwright_core PRIVATE
    behaviours.cpp
    blending.cpp
    clip_edits.cpp
    clip_figures.cpp
    fall.cpp
    footfalls.cpp
    frames.cpp
    joint_places.cpp
    level_ground.cpp
    make_clips.cpp
    performers.cpp
    phases.cpp
    recipes.cpp
    recording.cpp
    repertoire_rules.cpp
)
