target_sources(${layer} PRIVATE
    asset_groups.cpp
    carried.cpp
    flat_skeleton.cpp
    geometry.cpp
    infer.cpp
    input.cpp
    output.cpp
    read_gcha.cpp
    read_mapping.cpp
    read_skeleton.cpp
    replace_gcha.cpp
    save_gcha.cpp
    write_assets.cpp
    write_gcha.cpp
    write_mapping.cpp
)
