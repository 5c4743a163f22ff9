target_sources(rigwright_core PRIVATE
    character.cpp
    clip.cpp
    hierarchy.cpp
    skeleton.cpp
    space.cpp
    validate.cpp
)
