package dev.chartermcp.test;

import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;

/** Serves the fixture catalogues. */
@SpringBootConfiguration
@EnableAutoConfiguration
class SampleApplication {}
