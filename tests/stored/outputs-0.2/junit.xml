<?xml version="1.0" encoding="utf-8"?>
<testsuites>
  <testsuite name="edra" tests="1" failures="0" errors="0">
    <testcase classname="edra" name="cauchy-schwarz" time="0.190" />
  </testsuite>
</testsuites>
