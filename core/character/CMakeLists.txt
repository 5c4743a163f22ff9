target_sources(rigwright_core PRIVATE
    bake.cpp
    character.cpp
    clip.cpp
    hierarchy.cpp
    skeleton.cpp
    space.cpp
    validate.cpp
)
