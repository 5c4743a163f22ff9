target_sources(${layer} PRIVATE
    batch_files.cpp
    map_folder.cpp
    map_like.cpp
    motion_files.cpp
    output_record.cpp
    pack.cpp
    report_page.cpp
    skeleton_drawing.cpp
)
