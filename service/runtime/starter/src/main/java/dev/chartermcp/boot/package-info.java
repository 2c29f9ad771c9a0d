/** Charter as the whole of a Spring Boot application. */
@NullMarked
package dev.chartermcp.boot;

import org.jspecify.annotations.NullMarked;
