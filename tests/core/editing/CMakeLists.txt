rigwright_add_test(test_editing
    edits_test.cpp
    option_edits_test.cpp
    templates_test.cpp
)
target_link_libraries(test_editing PRIVATE rigwright_samples)
target_compile_definitions(test_editing PRIVATE TEMPLATE_FOLDER="${PROJECT_SOURCE_DIR}/resources/templates")
