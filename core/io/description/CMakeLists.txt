target_sources(rigwright_core PRIVATE
    crowd_description.cpp
    gltf_description.cpp
    settings.cpp
)
