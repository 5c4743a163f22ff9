target_sources(rigwright_core PRIVATE
    default_physics.cpp
)
