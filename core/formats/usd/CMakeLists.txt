target_sources(${layer} PRIVATE
    clips.cpp
    layer.cpp
    materials.cpp
    meshes.cpp
    stage.cpp
    write_crowd.cpp
    write_usda.cpp
)
