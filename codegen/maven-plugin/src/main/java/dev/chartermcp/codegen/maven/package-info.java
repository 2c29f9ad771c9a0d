/** The goals of charter-maven-plugin. Each hands its parameters to the generator. */
@NullMarked
package dev.chartermcp.codegen.maven;

import org.jspecify.annotations.NullMarked;
