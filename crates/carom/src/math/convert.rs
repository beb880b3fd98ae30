//! Conversions between [`Vec2`] and other libraries' vectors.

use super::Vec2;

impl<X: Into<f64>, Y: Into<f64>> From<(X, Y)> for Vec2 {
    #[inline]
    fn from((x, y): (X, Y)) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl<N: Into<f64>> From<[N; 2]> for Vec2 {
    #[inline]
    fn from([x, y]: [N; 2]) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl From<Vec2> for (f64, f64) {
    #[inline]
    fn from(vector: Vec2) -> Self {
        (vector.x, vector.y)
    }
}

impl From<Vec2> for [f64; 2] {
    #[inline]
    fn from(vector: Vec2) -> Self {
        [vector.x, vector.y]
    }
}

macro_rules! convert_both_ways {
    ($feature:literal: $($foreign:ty => $number:ty),+) => {$(
        #[cfg(feature = $feature)]
        impl From<$foreign> for Vec2 {
            #[inline]
            fn from(vector: $foreign) -> Self {
                (vector.x, vector.y).into()
            }
        }

        #[cfg(feature = $feature)]
        impl From<Vec2> for $foreign {
            #[inline]
            fn from(vector: Vec2) -> Self {
                [vector.x as $number, vector.y as $number].into()
            }
        }
    )+};
}

convert_both_ways!("mint": mint::Vector2<f32> => f32, mint::Vector2<f64> => f64);
convert_both_ways!("mint": mint::Point2<f32> => f32, mint::Point2<f64> => f64);
convert_both_ways!("glam027": glam027::Vec2 => f32, glam027::DVec2 => f64);
convert_both_ways!("glam032": glam032::Vec2 => f32, glam032::DVec2 => f64);
convert_both_ways!("glam033": glam033::Vec2 => f32, glam033::DVec2 => f64);
