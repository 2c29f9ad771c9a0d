/** The rules that a loaded contract must pass, one class for each subject. */
@NullMarked
package dev.chartermcp.codegen.lint;

import org.jspecify.annotations.NullMarked;
