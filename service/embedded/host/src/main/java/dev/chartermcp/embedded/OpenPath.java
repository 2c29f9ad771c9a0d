package dev.chartermcp.embedded;

/** As a bean, lets requests whose path starts with {@code prefix} in without the service secret. */
public record OpenPath(String prefix) {}
