/** Gives a Spring Boot application a {@link dev.cloche.Sandbox} bean. */
@org.jspecify.annotations.NullMarked
package dev.cloche.spring;
