<?xml version="1.0" encoding="UTF-8"?>
<!-- Names the jars of S3Proxy, the tests' S3 server. infra/setup fetches them. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>feedwright</groupId>
  <artifactId>local-s3</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>org.gaul</groupId>
      <artifactId>s3proxy</artifactId>
      <version>2.6.0</version>
    </dependency>
  </dependencies>
</project>
