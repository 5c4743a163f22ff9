target_sources(rigwright_core PRIVATE
    skinning.cpp
)
