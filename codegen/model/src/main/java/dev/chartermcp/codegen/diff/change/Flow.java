package dev.chartermcp.codegen.diff.change;

/** Which way values travel. A schema may take in more than it did, or give out less, and never the reverse. */
public enum Flow {
    INPUT,
    OUTPUT
}
