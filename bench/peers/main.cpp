#include "peer.hpp"

#include <string>

int main(int count, char **words)
{
    std::string name = count > 1 ? words[1] : "";
    if (name == "sweep")
        gsl_sweep();
    else if (name == "aim")
        gsl_aim();
    else
        simulate(name == "bullet" ? make_bullet : name == "ode" ? make_ode : make_box2d);
    return 0;
}
