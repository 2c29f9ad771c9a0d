/** Finds the classes that implement generated tool interfaces. */
@NullMarked
package dev.chartermcp.codegen.handlers;

import org.jspecify.annotations.NullMarked;
