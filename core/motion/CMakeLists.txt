target_sources(rigwright_core PRIVATE
    behaviours.cpp
    blending.cpp
    clip_edits.cpp
    clip_figures.cpp
    footfalls.cpp
    frames.cpp
    make_clips.cpp
    performers.cpp
    recipes.cpp
    recording.cpp
    repertoire_rules.cpp
)
