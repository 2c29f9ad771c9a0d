/** The programs that ask for access: registered ones, and those known by a metadata document. */
@NullMarked
package dev.chartermcp.oauth.clients;

import org.jspecify.annotations.NullMarked;
