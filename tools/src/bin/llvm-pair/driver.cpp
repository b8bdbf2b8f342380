// Applies operations from standard input to LLVM's own class, and prints the state after each.
// The tool appends a `main` that calls `drive` once for each type.

#include <cstdint>
#include <iostream>

#include <llvm/ADT/PointerIntPair.h>

template <int N> struct alignas(N) Aligned {};

template <typename P, unsigned Bits> using Pair = llvm::PointerIntPair<P, Bits>;

template <typename P, unsigned Bits> void drive(Pair<P, Bits> pair) {
  using Traits = llvm::PointerLikeTypeTraits<P>;
  std::cout << llvm::PointerLikeTypeTraits<Pair<P, Bits>>::NumLowBitsAvailable << '\n';
  char operation;
  uintptr_t word, integer;
  while (std::cin >> operation && operation != '.' && std::cin >> word >> integer) {
    void *opaque = reinterpret_cast<void *>(word);
    switch (operation) {
    case 'n': pair = Pair<P, Bits>(Traits::getFromVoidPointer(opaque), integer); break;
    case 'p': pair.setPointer(Traits::getFromVoidPointer(opaque)); break;
    case 'i': pair.setInt(integer); break;
    case 'o': pair = Pair<P, Bits>::getFromOpaqueValue(opaque); break;
    }
    std::cout << reinterpret_cast<uintptr_t>(pair.getOpaqueValue()) << ' '
              << reinterpret_cast<uintptr_t>(Traits::getAsVoidPointer(pair.getPointer())) << ' '
              << pair.getInt() << '\n';
  }
}
