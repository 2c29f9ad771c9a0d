package dev.chartermcp.mcp;

/**
 * How a server introduces itself.
 *
 * @param instructions what a model should know before it uses the tools
 */
public record ServerIdentity(String name, String title, String version, String instructions) {}
