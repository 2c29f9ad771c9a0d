package dev.chartermcp.embedded.ignitionrag.websearch;

/** One page that a search found. */
public record WebResult(String title, String url, String snippet) {}
