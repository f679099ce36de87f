add_layer(PUBLIC lifescope_rules lifescope_quadtree PRIVATE hwy::hwy)
# Highway includes these files again for each instruction set.
set_source_files_properties(cpu/vector_kernel.cpp cpu/range_totals.cpp cpu/tree_tile.cpp
  cpu/count_tile.cpp hashlife/leaf_kernel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
