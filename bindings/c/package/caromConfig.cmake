# Defines carom::carom, the shared library, and carom::static.
get_filename_component(_carom "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

if(NOT TARGET carom::carom)
  add_library(carom::carom SHARED IMPORTED)
  set_target_properties(carom::carom PROPERTIES
    IMPORTED_LOCATION "${_carom}/lib/@SHARED@"
    IMPORTED_IMPLIB "${_carom}/lib/@SHARED@.lib"
    INTERFACE_INCLUDE_DIRECTORIES "${_carom}/include")

  add_library(carom::static STATIC IMPORTED)
  string(REPLACE " " ";" _carom_libraries "@SYSTEM_LIBRARIES@")
  set_target_properties(carom::static PROPERTIES
    IMPORTED_LOCATION "${_carom}/lib/@STATIC@"
    INTERFACE_INCLUDE_DIRECTORIES "${_carom}/include"
    INTERFACE_LINK_LIBRARIES "${_carom_libraries}")
endif()
