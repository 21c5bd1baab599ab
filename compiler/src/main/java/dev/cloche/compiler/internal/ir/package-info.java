/**
 * The one intermediate form: basic blocks of assignments, whose right sides are small trees.
 *
 * <p>Everything has a <em>weight</em>, which estimates the bytecode that HotSpot's C2 sees once it
 * has inlined the helpers. A JVM instruction weighs about 2, and a memory access 20.
 */
package dev.cloche.compiler.internal.ir;
