target_sources(rigwright_core PRIVATE
    auto_skin.cpp
    cutter.cpp
    falloff.cpp
    follow_skin.cpp
    mesh_weights.cpp
    point_tree.cpp
    rebuild.cpp
    skin_edits.cpp
    skin_rules.cpp
    skinning.cpp
    smartskin.cpp
    smartskin_edits.cpp
    surface.cpp
    vertex_grab.cpp
    vertex_moves.cpp
    vertex_weights.cpp
)
