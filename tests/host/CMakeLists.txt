# The host's protocols and services, without a machine.
weft_test(host_test
  SOURCES channel_end_test.cpp services_test.cpp
  LIBRARIES weft_host weft_test_support)
