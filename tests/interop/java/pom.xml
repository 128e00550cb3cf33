<?xml version="1.0" encoding="UTF-8"?>
<!-- Only fetches the SDK. Java runs StripeConformance.java from source, so nothing is built here. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>paygym</groupId>
  <artifactId>stripe-conformance</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>com.stripe</groupId>
      <artifactId>stripe-java</artifactId>
      <version>33.3.0</version>
    </dependency>
  </dependencies>
</project>
