/** Tests of an application's tools. Start at {@link dev.chartermcp.test.CharterTest}. */
@NullMarked
package dev.chartermcp.test;

import org.jspecify.annotations.NullMarked;
