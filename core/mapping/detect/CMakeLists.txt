target_sources(rigwright_core PRIVATE
    ground.cpp
)
